function y = chirp(t, f0, t1, f1)
% A cosine whose frequency rises linearly from F0 at time 0 to F1 at T1.
y = cos(2 * pi * (f0 + (f1 - f0) / (2 * t1) * t) .* t);
end
