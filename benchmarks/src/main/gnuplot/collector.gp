# Each table has a size, and then for Serial and for ThreeGen the measured and the modelled milliseconds.
set terminal svg size 900,640 font "sans-serif,13" background "white"
set output "collector.svg"
set multiplot layout 2,2
set grid ytics
set border 3
set tics nomirror
set key top left reverse Left
set style data linespoints
set linetype 1 linecolor "#d55e00" linewidth 2 pointtype 5 pointsize 0.6
set linetype 2 linecolor "#0072b2" linewidth 2 pointtype 7 pointsize 0.6

set xlabel "Live data, MB"
set ylabel "All pauses, seconds"
set logscale y
set yrange [0.5:20000]
do for [lifetimes in "skewed uniform"] {
  set title "Trees with ".lifetimes." lifetimes"
  plot lifetimes.".txt" using 1:($3 / 1000) linetype 1 title "Serial, modelled EPC", \
    "" using 1:($5 / 1000) linetype 2 title "ThreeGen, modelled EPC", \
    "" using 1:($2 / 1000) linetype 1 dashtype 2 title "Serial, measured without a cap", \
    "" using 1:($4 / 1000) linetype 2 dashtype 2 title "ThreeGen, measured without a cap"
}

unset logscale y
set yrange [0:*]
set xlabel "Size of the generation, MB"
set ylabel "Modelled slowdown by the EPC"
do for [method in "copying compacting"] {
  set title "When ".method.", with a fifth surviving"
  plot method.".txt" using 1:($3 / $2) linetype 1 title "Serial", \
    "" using 1:($5 / $4) linetype 2 title "ThreeGen"
}
unset multiplot
