function badoption(name, option)
% Refuse an option that the function NAME does not have.
if m2c.istext(option)
    error('%s does not support the option ''%s''.', name, option);
end
error('%s does not support a %s argument in this position.', name, class(option));
end
