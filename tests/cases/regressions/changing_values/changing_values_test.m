x = [3 -1 4 1 -5 9 2 6];
for call = 1:2
    r = changing_values(x(1:end - call + 1), 7 - call, magic(3 + call));
    names = fieldnames(r);
    for k = 1:numel(names)
        fprintf('%s %s\n', names{k}, mat2str(r.(names{k}), 10));
    end
end
