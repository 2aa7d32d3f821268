words = {'pear', 'fig', 'Apple', 'fig', '', 'figs'};
show = @(name, c) fprintf('%s: %s <%s>\n', name, mat2str(size(c)), strjoin(c(:)', '|'));
[sorted, order] = sort(words);
show('sort', sorted);
[distinct, ~, group] = unique(words');
show('unique', distinct);
show('union', union(words, {'kiwi', 'fig'}));
show('intersect', intersect(words, {'kiwi', 'fig', 'pear'}));
show('setdiff', setdiff(words, 'fig'));
show('upper', upper(words));
show('strtrim', strtrim({' a ', 'b  '}));
show('strrep', strrep(words, 'fig', 'date'));
show('strcat', strcat('x', words, {'.m'}));
show('repmat', repmat(words(1:2), 2, 2));
show('circshift', circshift(words, 2));
show('fliplr', fliplr(words));
[found, at] = ismember({'fig', 'kiwi'}, distinct);
disp(mat2str([order, group(:)', found, at, ismember('pear', words), strncmpi(words, 'FI', 2), strcmpi(words, 'apple')]));
groups = accumarray([1; 2; 1], [4; 5; 6], [], @(x) {sort(x)});
disp(mat2str(groups{1}));

refused = {'sum(1:3, ''sideways'')', 'sort(1:3, ''upward'')', 'cumsum(1:3, 0)', 'ones(2, ''text'')', ...
    'conv2(1, 1, ''middle'')', 'interp1(1, 1, 1)', 'sub2ind([2 2], 3, 1)', 'sub2ind([2 2], [1 3], [1 1])', ...
    'accumarray([1; 0], 1)', 'accumarray([1; 2], [1; 2; 3])', 'factorial(-1)', 'nchoosek(2, 3)', 'filter(1, 0, 1)', ...
    'find(1, 1, ''middle'')', 'intmax(''double'')', 'eps(int8(1))', 'realsqrt(-1)', 'dec2base(3, 1)', 'eye(2, 2, 2)', ...
    'mustBePositive(0)', 'validateattributes(2, {''char''}, {})', 'validateattributes(2, {''double''}, {''<'', 1})', ...
    'validatestring(''x'', {''a''})', 'var(1:3, 2)', 'gcd(1.5, 2)', 'rot90(1, 0.5)'};
for k = 1:numel(refused)
    try
        eval([refused{k}, ';']);
        fprintf('%s was accepted\n', refused{k});
    catch
        fprintf('%s is refused\n', refused{k});
    end
end
fprintf('%d\n', script_only([words{:}]));
