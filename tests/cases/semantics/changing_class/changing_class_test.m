xs = single([0.5 1.5 2.25 4]);
changing_class(xs, uint8([200 100 7]), 0);
changing_class(xs, uint8([200 100 7]), 250);
