foreach file [glob -directory $project/tests/fixtures/format-1 *.mess] {
    seed [string range [contents $file] 0 end-4]
}
