seed {/data/a b.wav}
seed {$KALDI/tools/sph2pipe -f wav -p -c 2 -t 1.5:20 "/data/a \"b\".sph" |}
seed {flac -cds --totally-silent '/data/a b'\ c.flac|}
seed {sox a.wav -t wav - speed 0.9 | cat |}
