function display(name, x)
% What a statement without a semicolon prints in compiled code.
fprintf('\n%s =\n\n', name);
if ischar(x) && isrow(x)
    fprintf('    ''%s''\n', x);
elseif isempty(x)
    fprintf('     []\n');
else
    disp(x);
end
fprintf('\n');
end
