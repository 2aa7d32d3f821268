function image = spheres(centres, radii, n)
%SPHERES Trace a ray for each pixel, and shade the first sphere that it meets.
image = zeros(n, 'single');
light = single([1; 1; -1]) / sqrt(3);
for r = 1:n
    for c = 1:n
        ray = single([(c - n / 2) / n; (n / 2 - r) / n; 1]);
        ray = ray / norm(ray);
        nearest = single(Inf);
        hit = 0;
        for s = 1:numel(radii)
            along = dot(ray, centres(:, s));
            inside = along^2 - dot(centres(:, s), centres(:, s)) + radii(s)^2;
            if inside > 0 && along - sqrt(inside) < nearest
                nearest = along - sqrt(inside);
                hit = s;
            end
        end
        if hit > 0
            image(r, c) = max(dot((nearest * ray - centres(:, hit)) / radii(hit), light), 0);
        end
    end
end
end
