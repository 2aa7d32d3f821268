[spins, mag, energy] = ising_lattice(12, [1.5 2.27 3.5], 15, uint32(12345));
fprintf('%s %d\n', class(spins), nnz(spins > 0));
fprintf('%.10g\n', mag, energy);
