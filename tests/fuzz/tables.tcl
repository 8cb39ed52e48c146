seed "0\xef\xbb\xbfRun 3,\r\n,\r\nlow,high\r\n1,\"-2.5\"\r\n3e2,inf\r\n"
seed "0sep=;\n1,5;\xe2\x88\x922\n"
seed "1a\tb\n1\t2\n"
seed "2# note\n1 2\n3 4"
seed "3;; note\nrec A 0.5 0.25 aa 0.9\nrec A 0.75 1 \"b c\"\n"
seed "4#!MLF!#\n\"*/a.lab\"\n0 100000 sil\n100000 300000 aa -3.5\n.\n"
seed "5File type = \"ooTextFile\"\n\"TextGrid\"\n0 1 <exists> 2\n\"IntervalTier\" \"phones\" 0 1 1\n0 1 \"a\"\"b\"\n\
    \"TextTier\" \"marks\" 0 1 1\n0.5 \"x\"\n"
seed "6Title\nSpeaker ID,note,Utterance ID\nann,,'=u1\n"
seed "8u1 /data/a b,c.wav\nu2 r 0 1.5\n"
foreach {scores key} {
    "a t 1\na u -2"                             "a t target\na u nontarget"
    "0.5 a t\n-1 a u"                           "1 a t\n0 a u"
    "short2 n short3 f m s a t 1\nx n y f m s b f 0" "m,s,a,target,Y\nm,s,b,nontarget,N"
    "modelid\tsegmentid\tside\tLLR\nm\ts\ta\t1"   "m f tel/s.sph:A"
    "m s_A 1\nm u 2"                            "modelid\tsegmentid\tside\ttargettype\nm\ts\ta\ttarget\nm\tu\tb\timp"
} {
    seed "9$scores\0$key"
}
