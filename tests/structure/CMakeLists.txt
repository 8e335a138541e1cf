add_executable(toy toy.c ../../src/main.c)
target_link_libraries(toy PRIVATE puzzled_core)
