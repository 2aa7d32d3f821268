function [pos, closest, when] = kepler_orbits(elements, t, mu) %#codegen
% Propagate a satellite catalogue and find each object's closest approach to the first.
% Rows of elements: a, e, inclination, node, argument of perigee, mean anomaly (degrees).
nSat = size(elements, 1);
pos = zeros(3, numel(t), nSat);
for s = 1:nSat
    a = elements(s, 1); e = elements(s, 2);
    R = rotz(elements(s, 4)) * rotx(elements(s, 3)) * rotz(elements(s, 5));
    n = sqrt(mu / a^3);
    for k = 1:length(t)
        M = mod(deg2rad(elements(s, 6)) + n*t(k), 2*pi);
        E = M;
        if e > 0.8, E = pi; end
        for iter = 1:30
            dE = (E - e*sin(E) - M) / (1 - e*cos(E));
            E = E - dE;
            if abs(dE) < 1e-13, break; end
        end
        pos(:, k, s) = R * [a*(cos(E) - e); a*sqrt(1 - e^2)*sin(E); 0];
    end
end
sep = squeeze(sqrt(sum((pos(:, :, 2:end) - pos(:, :, 1)).^2, 1)));
[closest, idx] = min(sep);
when = t(idx);
end

function R = rotz(d)
R = [cosd(d) -sind(d) 0; sind(d) cosd(d) 0; 0 0 1];
end

function R = rotx(d)
R = [1 0 0; 0 cosd(d) -sind(d); 0 sind(d) cosd(d)];
end
