fs = 4096;
t = (0:6143)/fs;
rev = 0.3 + 9*t + 1.7*t.^2;
ph = 2*pi*rev;
tach = tanh(3*sin(ph));
x = (1 + 0.2*cos(ph)).*sin(19*ph + 0.15*sin(ph)) + 0.4*sin(38*ph + 0.7) + 0.1*sin(57*ph) ...
    + 0.25*sin(ph) + 0.15*sin(2*pi*50*t) + 0.05*t;
x = x + 1.2*exp(-((mod(rev, 1) - 0.4)/0.015).^2).*cos(30*ph);
[ind, order, amp] = gear_orders(x, fs, tach, 19);
fprintf('rpm %.10g to %.10g ramp %.10g\n', ind.rpmRange, ind.rampRate);
fprintf('mesh %.10g\n', ind.meshAmp);
fprintf('crest %.10g FM0 %.10g FM4 %.10g\n', ind.crest, ind.FM0, ind.FM4);
fprintf('AM %.10g PM %.10g tooth %.10g\n', ind.amDepth, ind.pmRms, ind.faultTooth);
[pk, i] = max(amp);
fprintf('peak %.10g at order %.10g of %.10g lines\n', pk, order(i), numel(order));
ind2 = gear_orders(x, fs, tach, 19, 96);
fprintf('coarse FM4 %.10g harmonics %.10g\n', ind2.FM4, numel(ind2.meshAmp));
