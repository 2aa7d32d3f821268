function F = dftmtx(n)
% The matrix that applies fft to columns of length N.
F = fft(eye(n), [], 1);
end
