function s = index_unread(x, idx) %#codegen
% The loop ends before it reaches the element whose index is wrong.
y = x(idx);
s = 0;
for k = 1:numel(y)
    s = s + y(k);
    if s > 3
        break;
    end
end
end
