function s = sample_variables()
% One value of each kind that a MAT-file holds. GNU Octave 7.3 wrote octave_v7.mat with:
%   s = sample_variables(); save('-v7', 'octave_v7.mat', '-struct', 's')
s.matrix = [1 2.5; NaN -Inf];
s.waves = single([1 + 2i, 3]);
s.volume = int16(reshape(1:8, 2, 2, 2));
s.large = intmax('uint64');
s.mask = [true false];
s.words = ['ab'; 'cd'];
s.nothing = zeros(0, 3);
s.list = {1, 'a'; {}, []};
s.people = struct('name', {'al', 'bo'}, 'inner', struct('age', uint8(3)));
end
