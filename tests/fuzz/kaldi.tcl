set from $project/tests/reference/formats
foreach name {float text CM CM2 CM3 vector} {
    set archive [contents $from/$name.ark]
    seed 0$archive
    seed "2:2\[1:5,0:1\]\n$archive"
    seed "3:2\n:2\[:,1:2\]\0$archive"
}
seed "2:0\n[contents $from/double.mat]"
seed 1[contents $from/binary.dubm]
seed 1[contents $from/text.dubm]
