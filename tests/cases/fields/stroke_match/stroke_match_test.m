u = linspace(0, 1, 40)';
labels = 'CSOZ';
templates = {[cos(0.8 + 4.6*u), sin(0.8 + 4.6*u)], [-0.5*sin(7.5*u - 0.6), 1 - 2*u], ...
             [0.8*cos(1.5 + 6.2*u), sin(1.5 + 6.2*u)], [0 1; 0.5 1.02; 1 1; 0.5 0.48; 0 0; 0.5 0.03; 1.1 0]};
opts = struct('nPoints', 32, 'band', 0.2, 'dirWeight', 0.3, 'temperature', 0.1);
v = linspace(0, 1, 55)'.^1.4;
q1 = 40*[-0.6*sin(7.2*v - 0.3) + 0.02*sin(31*v), 1 - 2.1*v]*[cosd(9) sind(9); -sind(9) cosd(9)] + 200;
q1 = q1([1 1 1:20 20 21:end], :);
q2 = [12*cos(1.0 + 4.7*v) + 3*v, 15*sin(1.0 + 4.7*v)];
queries = {q1, q2};
for k = 1:numel(queries)
    [b, d, info] = stroke_match(queries{k}, templates, opts);
    fprintf('query %.10g -> %s\n', k, labels(b));
    fprintf('dist %.10g %.10g %.10g %.10g\n', d);
    fprintf('prob %.10g margin %.10g slant %.10g\n', info.prob(b), info.margin, info.slantDeg);
    fprintf('path %.10g warp %.10g\n', size(info.path, 1), info.maxWarp);
end
