function [u, v] = gray_scott(u, v, feed, kill, steps)
%GRAY_SCOTT Reaction and diffusion on a periodic grid.
laplacian = @(f) circshift(f, 1, 1) + circshift(f, -1, 1) + circshift(f, 1, 2) + circshift(f, -1, 2) - 4 * f;
for t = 1:steps
    reaction = u .* v.^2;
    u = u + 0.16 * laplacian(u) - reaction + feed * (1 - u);
    v = v + 0.08 * laplacian(v) + reaction - (feed + kill) * v;
end
end
