function r = random_numbers(s, two, three, many)
% Properties of random numbers and of the stopwatch, which hold for any stream.
x = rand(1, many);
r.abs = abs([mean(x), var(x)] - [1 / 2, 1 / 12]) < 0.02;
r.all = all(x > 0 & x < 1);
x = randn(many, 1);
r.abs_2 = abs([mean(x), var(x), mean(abs(x) < 1)] - [0, 1, 0.6827]) < 0.06;
r.unique = unique(randi(three, 1, many));
r.unique_2 = unique(randi([-2, two], many, 1, 'int8'));
r.sort = sort(randperm(4 * two));
r.numel = numel(unique(randperm(many, three)));
r.rand = 0 * rand(two, three, 'single');
r.abs_3 = 0 * abs(randn([two, 1, two], 'like', s));  % Worked: zeros(2, 1, 2, 'single')
r.size = size(rand);
tic;
start = tic;
r.toc = [toc >= 0, toc(start) >= 0];
end
