function r = older_names(A, v, two, word)
% Names from older releases and from the GPU toolbox, and small relatives of larger functions.
% Octave packages: signal
r.nargchk = isempty(nargchk(1, two, 2));
r.nargchk_2 = ~isempty(nargchk(1, two, 3));
r.isstr = isstr(word);  % Octave: ischar(word)
r.strvcat = strvcat(word, '', 'hello');
r.char = char(word, '', ['ab'; 'cd']);
r.cellstr = char(cellstr([word, '  '; 'hello']));
r.findstr = findstr('b', word);
r.quad = round(1e5 * quad(@(t) t .^ two, 0, 1));
r.quadl = round(1e5 * quadl(@exp, 0, two, 1e-8));
r.integral2 = round(1e5 * integral2(@(x, y) x .* y, 0, two, 0, @(x) x));
[~, states] = ode23(@(t, y) -y, [0, 1, two], 1, odeset('RelTol', 1e-8, 'AbsTol', 1e-10));
r.ode23 = round(1e4 * states);
r.odeget = odeget(odeset('RelTol', two), 'RelTol');
r.optimget = optimget(optimset('TolX', two), 'MaxIter', 7);
r.fftfilt = fftfilt([1, two, 3], v);
r.fftfilt_2 = fftfilt([1, two], A);
r.xcorr2 = xcorr2(A, A(1:2, 1:2));
r.bitrevorder = bitrevorder(v);
r.heaviside = heaviside(v - 3);  % Worked: [0.5 0 1 0 1 1 0 1]
r.qfunc = qfunc(v / 4);  % Octave: erfc(v / 4 / sqrt(2)) / 2
r.rssq = rssq(A);
r.peak2peak = peak2peak(A, 2);
[r.sphere, r.sphere_b, r.sphere_c] = sphere(two + 1);
% Worked: deal(cos([-3; -1; 1; 3] * pi / 6) * [-2 1 1 -2] / 2, cos([-3; -1; 1; 3] * pi / 6) * [0 -1 1 0] * sqrt(3) / 2, [-2; -1; 1; 2] / 2 * ones(1, 4))
r.pagefun = pagefun(@mtimes, cat(3, A, -A), A');  % Octave: cat(3, A * A', -A * A')
r.arrayfun = arrayfun(@(a, b, c) a * b + c, gpuArray(v), v(1:2)', two);  % Octave: v .* v(1:2)' + two
r.created = gpuArray.zeros(two) + gpuArray.ones(two) + gpuArray.eye(two);  % Worked: [2 1; 1 2]
r.spaced = [gpuArray.linspace(0, two, 3), gpuArray.colon(1, two)];  % Worked: [0 1 2 1 2]
r.drawn = size([gpuArray.rand(two), gpuArray.randn(two)]);  % Worked: [2 4]
r.device = [canUseGPU, existsOnGPU(v), gpuDeviceCount, cputime >= 0];  % Worked: [1 1 1 1]
r.accepted = accepted(A, v);  % Worked: true
end

function tf = accepted(A, v)
coder.allowpcode('plain');
coder.loop.parallelize('never');
mustBeRow(v);
mustBeColumn(v');
mustBeMatrix(A);
tf = true;
end
