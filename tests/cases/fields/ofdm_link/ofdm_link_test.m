bits = double(mod((1:4*23*6).^2, 7) < 3);
noise = exp(1i*(1:240)'.^2*0.37) .* (0.5 + mod((1:240)'*0.618, 1));
[ber, evm] = ofdm_link(bits, [0.9 0.3i -0.15], noise, 0:6:24);
fprintf('%.10g %.10g\n', [ber; evm]);
