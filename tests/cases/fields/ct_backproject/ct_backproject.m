function img = ct_backproject(sino, theta, N) %#codegen
% Filtered back-projection for parallel-beam tomography.
[nDet, nAng] = size(sino);
len = 2^nextpow2(2*nDet);
w = [0:len/2, len/2-1:-1:1]' / (len/2);
H = w .* (0.54 + 0.46*cos(pi*w));
filtered = real(ifft(bsxfun(@times, fft(sino, len), H)));
filtered(nDet+1:end, :) = [];

[x, y] = meshgrid((1:N) - (N + 1)/2);
y = flipud(y);
taxis = (1:nDet) - (nDet + 1)/2;
img = zeros(N, 'like', sino);
for a = 1:nAng
    t = x*cosd(theta(a)) + y*sind(theta(a));
    img = img + reshape(interp1(taxis, filtered(:, a), t(:), 'linear', 0), N, N);
end
img = img * pi / (2*nAng);
img(hypot(x, y) > N/2) = 0;
end
