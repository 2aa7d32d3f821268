function message = nargchk(least, most, given, ~)
% The old way to check a count of inputs: a message for error, empty when the count is allowed.
message = '';
if given < least
    message = 'Not enough input arguments.';
elseif given > most
    message = 'Too many input arguments.';
end
end
