[y, total] = blend(rand(300, 400), rand(300, 400), 0.25, [1 5]);
