function r = linalg_special(v, two, three, x, z)
% Special matrices.
r.magic = magic(three);
r.magic_2 = magic(two);
r.magic_3 = magic(4);
r.magic_4 = magic(5);
r.magic_5 = magic(6);
r.magic_6 = magic(8);
r.magic_7 = magic(10);
r.toeplitz = toeplitz(v);
r.toeplitz_2 = toeplitz(z(1:3));  % Octave: toeplitz([z(1), conj(z(2:3))], z(1:3))
r.toeplitz_3 = toeplitz([3; 1], v);
r.hankel = hankel(v);
r.hankel_2 = hankel(v, [12 5]);
r.vander = vander(v);
r.compan = compan(x(1:4));
r.hilb = hilb(three);
r.invhilb = invhilb(5);
r.pascal = pascal(4);
r.wilkinson = wilkinson(4);
r.hadamard = hadamard(8);
end
