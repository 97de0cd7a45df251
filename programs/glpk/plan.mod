/* Plans production: which lines make which products in which weeks, and what waits in stock.
   The random data come from glpsol's own generator, so --seed fixes them. */
param products;
param lines;
param weeks;

set P := 1..products;
set L := 1..lines;
set W := 1..weeks;
set Fits := setof {p in P, l in L: Uniform01() < 0.3 or p mod lines = l - 1} (p, l);

param hours {Fits} := Uniform(0.5, 3);
param cost {Fits, W} := Uniform(2, 9);
param demand {P, W} := floor(Uniform(0, 60));
param bulk {P} := Uniform(0.2, 2);

var make {Fits, W} >= 0;
var stock {P, 0..weeks} >= 0;
var short {P, W} >= 0;
var running {L, W} binary;

minimize total:
    sum {(p, l) in Fits, w in W} cost[p, l, w] * make[p, l, w]
    + sum {p in P, w in W} (0.3 * stock[p, w] + 40 * short[p, w])
    + sum {l in L, w in W} 150 * running[l, w];

s.t. opening {p in P}: stock[p, 0] = 0;
s.t. balance {p in P, w in W}:
    stock[p, w - 1] + sum {(p, l) in Fits} make[p, l, w] + short[p, w] = demand[p, w] + stock[p, w];
s.t. capacity {l in L, w in W}:
    sum {(p, l) in Fits} hours[p, l] * make[p, l, w] <= 45 * products / lines * running[l, w];
s.t. warehouse {w in W}: sum {p in P} bulk[p] * stock[p, w] <= 15 * products;

solve;
printf "total cost %.2f\n", total;
end;
