function [P, H] = hess(A)
% The Hessenberg form H, alone or with the unitary P for which A = P * H * P'.
H = m2c.square('hess', A);
P = eye(size(H), 'like', H);
coder.unroll(false);
for k = 1:size(H, 1) - 2
    v = m2c.reflector(H(:, k), k + 1);
    H = H - v * (v' * H);
    H = H - (H * v) * v';
    P = P - (P * v) * v';
end
H = triu(H, -1);
if nargout < 2
    P = H;
end
end
