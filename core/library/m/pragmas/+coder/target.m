function answer = target(name)
% Whether the code runs interpreted ('MATLAB') or compiled; with no argument, empty when interpreted.
if nargin == 0
    answer = '';
else
    answer = strcmpi(name, 'MATLAB');
end
end
