adjacent = false(6);
adjacent([7 13 20 27 5 2]) = true;
[order, calls] = nested_recursion(adjacent, 1);
