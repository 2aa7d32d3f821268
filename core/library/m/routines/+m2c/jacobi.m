function [c, s] = jacobi(app, aqq, apq)
% The rotation [C, S; -conj(S), C] that diagonalises the Hermitian matrix [APP, APQ; conj(APQ), AQQ].
ratio = (aqq - app) / (2 * abs(apq));
t = m2c.select(ratio < 0, -1, 1) / (abs(ratio) + hypot(1, ratio));
c = 1 / sqrt(1 + t * t);
s = t * c * sign(apq);
end
