foreach file [glob -directory $project/tests/reference/formats *.npy] {
    seed 0[contents $file]
}
foreach kind {USER MFCC_E_K PLP_C FBANK_C_K} {
    mx write [mx random 5 3 -rate 100] [set file [scratch x.htk]] -kind $kind
    seed 1[contents $file]
}
seed 1[binary format iisss* 2 100000 4 5 {1 2 3 4}]
