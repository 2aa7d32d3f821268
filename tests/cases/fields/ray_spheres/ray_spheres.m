function img = ray_spheres(scene, W, H) %#codegen
% A small ray tracer: diffuse spheres, hard shadows and mirror bounces.
img = zeros(H, W, 3, 'uint8');
light = [1 2 -1.5] / norm([1 2 -1.5]);
for py = 1:H
    for px = 1:W
        o = [0 0 -4];
        d = [(px - W/2)/H, (H/2 - py)/H, 1];
        d = d / norm(d);
        colour = [0 0 0]; weight = 1;
        for bounce = 1:3
            [t, id] = nearest_hit(scene, o, d);
            if id == 0
                colour = colour + weight*[0.5 0.7 1.0]*(0.6 + 0.4*d(2));
                break
            end
            p = o + t*d;
            n = (p - scene(id).centre) / scene(id).radius;
            [~, blocker] = nearest_hit(scene, p + 1e-6*n, light);
            shade = 0.1 + (blocker == 0)*max(dot(n, light), 0);
            colour = colour + weight*(1 - scene(id).mirror)*shade*scene(id).colour;
            weight = weight*scene(id).mirror;
            o = p + 1e-6*n;
            d = d - 2*dot(d, n)*n;
        end
        img(py, px, :) = 255*min(colour, 1).^(1/2.2);
    end
end
end

function [best, id] = nearest_hit(scene, o, d)
best = inf; id = 0;
for k = 1:numel(scene)
    oc = o - scene(k).centre;
    b = dot(oc, d);
    disc = b^2 - sum(oc.^2) + scene(k).radius^2;
    if disc < 0, continue; end
    t = -b - sqrt(disc);
    if t > 0 && t < best
        best = t; id = k;
    end
end
end
