function r = text_numbers(A, B, v, c, n, k, u, z, e, o, b, two, three, p)
% Numbers as text.
r.num2str = num2str(three);
r.num2str_2 = num2str(pi * two);
r.num2str_3 = num2str(-pi * 1e5 * two);
r.num2str_4 = num2str(two * 1e-7 / 3);
r.num2str_5 = num2str(pi * two, 8);
r.num2str_6 = num2str(B(1), '%8.3f');
r.num2str_7 = num2str(v);
r.num2str_8 = num2str(A * 5);
r.num2str_9 = num2str(p);  % Worked: '0.1        0.35         0.5         0.9'
r.num2str_10 = num2str(z(1));
r.num2str_11 = num2str(u(1));
r.num2str_12 = num2str(o);
r.num2str_13 = num2str(n(1));
r.int2str = int2str(c(1));
r.mat2str = mat2str(A);
r.mat2str_2 = mat2str(B / 3, 4);
r.mat2str_3 = mat2str(b);
r.mat2str_4 = mat2str(k, 'class');
r.mat2str_5 = mat2str(z);
r.mat2str_6 = mat2str(e);  % Worked: 'zeros(0,3)'
r.mat2str_7 = mat2str(n);
r.mat2str_8 = mat2str(two);
r.mat2str_9 = mat2str('ab');  % Worked: '''ab'''
disp('text');
disp(['ab'; 'cd']);
end
