# Each row has a title, the median, least and greatest ratio, and the target.
set terminal svg size 900,460 font "sans-serif,13" background "white"
set output "calls.svg"
set border 1
set tics nomirror
set ytics scale 0
set grid xtics ytics
set logscale x
set xrange [0.005:20]
set xtics (0.01, 0.03, 0.1, 0.3, 1, 3, 10)
set yrange [*:*] reverse
set offsets 0, 0, 0.6, 0.6
set xlabel "Time as a ratio to the baseline's (less is better)"
set key above right
plot "ratios.txt" using 2:0:3:4:ytic(1) with xerrorbars linecolor "#0072b2" linewidth 2 pointtype 7 pointsize 0.7 title "Median and range", \
     "" using 5:0 with points linecolor "#d55e00" linewidth 2 pointtype 2 title "Target"
