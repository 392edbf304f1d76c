# Draws the plots of docs/benchmarks.md from its tables. bench/all runs it from the top folder.

# The rows of a command's table, without its header. The first cell is column 2.
rows(command) = "< sed -n '\\|^<!-- ".command." -->|,/^<!-- end/p' docs/benchmarks.md | grep '^|' | tail -n +3"
where(condition) = " | awk -F'|' '".condition."'"
number(column) = real(word(strcol(column), 1))

set datafile separator '|'
set terminal svg size 760,340 font 'sans-serif,13' background 'white' noenhanced
set linetype 1 linecolor '#3b2a8f' linewidth 2 pointtype 7 pointsize 0.6
set linetype 2 linecolor '#e69f00' linewidth 2 pointtype 5 pointsize 0.6
set border 3 linecolor '#777777'
set tics nomirror
set grid xtics linecolor '#dddddd' linetype -1
set style fill solid noborder

set output 'docs/img/planners.svg'
set terminal svg size 760,480
set xlabel 'milliseconds'
set logscale x
set offsets 0, 0, 0.6, 0.6
set yrange [*:*] reverse
set key above left
data = rows('bench/planners')
same = data.where('{ peer = $7; gsub(/ /, "", peer) } $2 ~ peer "(, plan| $)" { print NR - 1 "|" $9 }')
plot data using 6:0:ytic(2) title 'roundel', same using 2:1 title 'TACOS'
unset logscale

set output 'docs/img/real-torus.svg'
set terminal svg size 760,300
set xrange [0:*]
bar = '(0):0:(0):(number(3)):($0 - 0.3):($0 + 0.3):(strstrt(strcol(2), "roundel") ? 1 : 2):ytic(2)'
plot rows('bench/real-torus.sh') using @bar with boxxyerror linecolor variable notitle

set output 'docs/img/failover.svg'
set terminal svg size 760,200
set xlabel 'milliseconds from kill -9 to the next job'
plot rows('bench/lead_failover.sh') using @bar with boxxyerror linecolor variable notitle

set output 'docs/img/scaling.svg'
set terminal svg size 760,340
unset offsets
set autoscale
set yrange [*:*] noreverse
set logscale xy
set xlabel 'nodes'
set ylabel 'milliseconds'
set key inside top left
data = rows('bench/schedules.sh commands').where('$3 > 1')
plot data using 3:($4 + $5) with linespoints title 'plan and verify'

set output 'docs/img/limit.svg'
unset logscale y
set logscale x 4
set xlabel 'KiB a block'
set ylabel 'simulated time over the formula'
set key inside bottom right maxrows 4
data = rows('bench/simgrid.sh limit')
names = system(data[2:].where('{ print $2 }'))
ratios(row) = data.where('NR == '.row.' { for (i = 3; i < NF; i++) { split($i, cell, /[()]/); print 4 ^ (i - 2) "|" cell[2] } }')
plot for [row = 1:words(names)] ratios(row) using 1:2 with linespoints title word(names, row)
