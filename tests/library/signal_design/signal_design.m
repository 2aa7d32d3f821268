function r = signal_design(v, two, three, p)
% Waveforms, filter design, peaks and solvers.
% Octave packages: signal
r.triang = [triang(three + 1); triang(three + 2)];
r.tukeywin = tukeywin(three + 5, 0.6);
r.square = square(v, 30);  % Octave: 2 * (mod(v, 2 * pi) < 0.6 * pi) - 1
r.sawtooth = sawtooth(v, 0.5);
r.chirp = chirp(p, 1, two, 5);
[r.butter, r.butter_b] = butter(three, 0.3);
[r.butter_2, r.butter_2_b] = butter(2, p(2), 'high');
[r.butter_3, r.butter_3_b] = butter(2, p(2:3));
[r.butter_4, r.butter_4_b] = butter(2, p(2:3), 'stop');
[r.freqz, r.freqz_b] = freqz(p, [1 0.5], 4);
r.sosfilt = sosfilt([p(1:3), 1, 0.2, 0.1; 1, 0, -1, 1, -0.5, 0.3], v);
r.cconv = cconv(v, p, 5);
[r.findpeaks, r.findpeaks_b] = findpeaks([v, 6, 0]);  % Worked: deal([4 9 6], [3 6 8])
[r.findpeaks_2, r.findpeaks_2_b] = findpeaks([v, 0], 'MinPeakDistance', two, 'SortStr', 'descend');
% Worked: deal([9 4], [6 3])
r.quadgk = quadgk(@exp, 0, two);
r.round = round(1e3 * fminsearch(@(x) 100 * (x(2) - x(1) ^ 2) ^ 2 + (two - x(1)) ^ 2, [-1 1], optimset('TolX', 1e-6)));
% Worked: [2000 4000]
[r.times, states] = ode45(@(t, y) [y(2); -y(1)], 0:three, [0 1], odeset('RelTol', 1e-10, 'AbsTol', 1e-12));
r.round_2 = round(1e6 * states);  % Worked: round(1e6 * [sin(0:3); cos(0:3)]')
end
