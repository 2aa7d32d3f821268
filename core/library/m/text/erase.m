function y = erase(x, old)
% Delete every occurrence of a text.
y = replace(x, old, '');
end
