% Raise n to 200 million to time the card's memory rather than the launch.
n = 10e6;
y = ramp(n, single(-3), single(0.25));
fprintf('%d values, from %g to %g\n', numel(y), y(1), y(end));

figure(1)
shown = 1:n/100:n;
plot(shown, y(shown));
xlabel('index');
title('ramp');
