function r = discrete_maths(A, B, v, c, u, two, three)
% Divisors, primes and combinations.
r.factorial = factorial([0, v, 20, 171]);
r.factorial_2 = factorial(uint8([3 5 6]) + u(5));  % Worked: uint8([6 120 255])
r.gcd = gcd(A, 6);
r.gcd_2 = gcd(u, uint8(15));
[r.gcd_3, r.gcd_3_b, r.gcd_3_c] = gcd([30 -12 0] * two, [56 18 7]);  % Worked: deal([4 6 7], [1 -1 0], [-1 -1 1])
r.lcm = lcm(v, 6);
r.isprime = isprime([0, v, 7919, 7917]);
r.isprime_2 = isprime(u);
r.primes = primes(15 * two);
r.primes_2 = primes(two - 1);
r.factor = factor(180 * two);
r.factor_2 = factor(two - 1);
r.factor_3 = factor(u(4));
r.nchoosek = nchoosek(10, three);
r.nchoosek_2 = nchoosek(25 * two, 25);
r.nchoosek_3 = nchoosek(v(1:5), three);
r.nchoosek_4 = nchoosek(c, 2);  % Octave: nchoosek(c', 2)
r.perms = perms(1:three);
r.perms_2 = perms([5, two, 9, 1]);  % Octave: [5 2 9 1](perms(1:4))
[r.rat, r.rat_b] = rat(pi * two);
[r.rat_2, r.rat_2_b] = rat(B);
end
