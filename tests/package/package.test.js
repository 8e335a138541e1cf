// Makes the Debian package from the build that $PUZZLED is in, and looks inside it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { program } from "../support/service.js";

const run = (command, ...flags) => execFileSync(command, flags, { encoding: "utf8" });
const build = dirname(program);
const version = run(program, "--version").match(/[\d.]+/)[0];
const deb = join(build, `puzzled_${version}_${run("dpkg", "--print-architecture").trim()}.deb`);
const folder = mkdtempSync(join(tmpdir(), "puzzled-package-"));
after(() => rmSync(folder, { recursive: true }));

rmSync(deb, { force: true });
run("sh", "-c", 'umask 077 && cmake --build "$0" --target package', build);
run("dpkg-deb", "--raw-extract", deb, folder);
const installed = join(folder, "usr/bin/puzzled");
const unitPath = join(folder, "usr/lib/systemd/system/puzzled.service");
const unit = readFileSync(unitPath, "utf8");

test("the package holds these files, which are root's and which anyone can read", () => {
  const entries = run("dpkg-deb", "--contents", deb).trim().split("\n");
  for (const entry of entries) assert.match(entry, /^(.rwxr-xr-x|-rw-r--r--) root\/root /);
  const files = entries.filter((entry) => !entry.endsWith("/")).map((e) => e.split(" ").at(-1));
  assert.deepEqual(files.sort(), [
    "./etc/default/puzzled",
    "./usr/bin/puzzled",
    "./usr/lib/systemd/system/puzzled.service",
    "./usr/share/doc/puzzled/NEWS.gz",
    "./usr/share/doc/puzzled/changelog.gz",
    "./usr/share/doc/puzzled/copyright",
    "./usr/share/man/man1/puzzled.1.gz",
  ]);
  assert.equal(readFileSync(join(folder, "DEBIAN/conffiles"), "utf8"), "/etc/default/puzzled\n");
});

test("lintian finds no error", () => {
  const { status, stdout } = spawnSync("lintian", ["--fail-on", "error", deb], {
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
});

test("it depends on the libraries that the program loads", () => {
  const depends = run("dpkg-deb", "--field", deb, "Depends");
  for (const name of ["libc6", "libcjson1", "libmicrohttpd12", "libunistring"])
    assert.ok(depends.includes(name));
});

test("a plain install has the program and its manual page, and no unit", () => {
  const env = { ...process.env, DESTDIR: join(folder, "plain") };
  execFileSync("cmake", ["--install", build, "--prefix", "/opt"], { env });
  const paths = ["opt/bin/puzzled", "opt/share/man/man1/puzzled.1.gz", "opt/lib", "etc"];
  const found = paths.map((path) => existsSync(join(env.DESTDIR, path)));
  assert.deepEqual(found, [true, true, false, false]);
});

test("the unit passes systemd's checks", () => {
  const copy = join(folder, "puzzled.service");
  writeFileSync(copy, unit.replace("ExecStart=", `ExecStart=${folder}`));
  const verified = spawnSync("systemd-analyze", ["verify", "--man=no", copy], { encoding: "utf8" });
  assert.equal(verified.status, 0, verified.stderr);
  assert.doesNotMatch(verified.stderr, /puzzled\.service/);
  run("systemd-analyze", "security", "--offline=true", "--threshold=20", copy);
});

test("the unit and its environment file set only variables that exist", () => {
  const settings = unit + readFileSync(join(folder, "etc/default/puzzled"), "utf8");
  const known = run(installed, "--help").match(/PUZZLED_\w+/g);
  for (const name of settings.match(/PUZZLED_\w+/g)) assert.ok(known.includes(name), name);
});

test("the manual page has every word of every --help, in order", () => {
  const source = execFileSync("gzip", ["-dc", join(folder, "usr/share/man/man1/puzzled.1.gz")]);
  const flags = ["-man", "-ww", "-Tascii", "-P-cbou", "-rLL=2000n"];
  const page = spawnSync("groff", flags, { input: source, encoding: "utf8" });
  assert.equal(page.stderr, "");
  const words = (text) =>
    text
      .replace(/^(Usage| +or):/gm, "")
      .match(/\S+/g)
      .join(" ");
  const listed = run(installed, "--help").match(/(?<=^ {2})[a-z]+( [a-z]+)?(?= {2})/gm);
  const testers = listed.filter((name) => !name.includes(" ")).map((name) => `${name} test`);
  for (const command of ["", ...listed, ...testers]) {
    const help = run(installed, ...`${command} --help`.trim().split(" "));
    assert.ok(words(page.stdout).includes(words(help)), `puzzled ${command}`);
  }
});
