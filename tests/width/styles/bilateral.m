function J = bilateral(I, radius, sigmaSpace, sigmaRange)
%BILATERAL Smooth an image without crossing its edges.
[rows, cols] = size(I);
J = zeros(rows, cols, 'like', I);
for c = 1:cols
    for r = 1:rows
        total = single(0);
        weights = single(0);
        for dc = -radius:radius
            for dr = -radius:radius
                v = I(min(max(r + dr, 1), rows), min(max(c + dc, 1), cols));
                w = exp(-(dr^2 + dc^2) / (2 * sigmaSpace^2) - (v - I(r, c))^2 / (2 * sigmaRange^2));
                total = total + w * v;
                weights = weights + w;
            end
        end
        J(r, c) = total / weights;
    end
end
end
