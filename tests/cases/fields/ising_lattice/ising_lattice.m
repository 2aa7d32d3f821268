function [spins, mag, energy] = ising_lattice(L, temps, sweeps, seed) %#codegen
% Checkerboard Metropolis for the 2-D Ising model, one lattice per temperature.
nT = numel(temps);
spins = ones(L, L, nT, 'int8');
state = uint32(reshape(1:L*L*nT, L, L, nT)) * 7919 + seed;
[r, c] = ndgrid(1:L);
beta = reshape(1 ./ temps, 1, 1, []);
for sweep = 1:sweeps
    for colour = [0 1]
        state = xorshift(state);
        u = double(state) / 2^32;
        field = circshift(spins, 1, 1) + circshift(spins, -1, 1) + circshift(spins, [0 1]) + circshift(spins, [0 -1]);
        dE = 2*double(spins .* field);
        flip = mod(r + c, 2) == colour & u < exp(-beta .* dE);
        spins(flip) = -spins(flip);
    end
end
s = double(spins);
mag = abs(squeeze(mean(mean(s, 1), 2)))';
energy = -reshape(sum(sum(s .* (s([2:end 1], :, :) + s(:, [2:end 1], :)))), 1, nT) / L^2;
end

function x = xorshift(x)
x = bitxor(x, bitshift(x, 13));
x = bitxor(x, bitshift(x, -17));
x = bitxor(x, bitshift(x, 5));
end
