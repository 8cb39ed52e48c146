seed {3 end-1 2:end,:}
seed {::-1,0 2 1+1}
seed {end:1:-3 1:100:2,end}
