function x = nullcopy(x)
% Declare the class and size of a variable whose contents are about to be overwritten.
end
