function same(found, expected)
% Fail unless two values agree in class, size and contents.
if ~(strcmp(class(found), class(expected)) && isequaln(found, expected))
    error('test:differs', 'found %s, expected %s', evalc('found'), evalc('expected'));
end
end
