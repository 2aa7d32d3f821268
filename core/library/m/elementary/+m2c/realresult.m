function y = realresult(name, y)
% Refuse a complex result.
if ~isreal(y)
    error('%s gave a complex result.', name);
end
end
