/* Control of the monotonic clock that our own code reads, so that no test depends on how fast the
 * machine is. The test programs are linked with --wrap=clock_gettime. */
#pragma once

/* From here on the clock moves only by advance_clock, until thaw_clock. */
void freeze_clock(void);
void advance_clock(int milliseconds);
void thaw_clock(void);

/* From here on a thread's CPU time grows only by spend_cpu_time. */
void freeze_cpu_time(void);
void spend_cpu_time(int milliseconds);

/* Returns once another thread has come to read the clock. It is kept there until released. */
void catch_clock_reader(void);
void release_clock_reader(void);
