function [flow, picture] = traffic_cells(road, vmax, brake, steps) %#codegen
% Nagel-Schreckenberg traffic on a ring; road holds speeds, and -1 where there is no car.
L = numel(road);
picture = repmat('.', steps, L);
flow = 0;
for t = 1:steps
    pos = find(road >= 0);
    v = road(pos);
    picture(t, pos) = char(v + '0');
    gap = mod(circshift(pos, -1) - pos - 1, L);
    v = min(min(v + 1, vmax), gap);
    dawdles = mod(pos*7 + t*13, 10) < 10*brake;
    v(dawdles) = max(v(dawdles) - 1, 0);
    road(:) = -1;
    road(mod(pos + v - 1, L) + 1) = v;
    flow = flow + sum(v) / (L*steps);
end
end
