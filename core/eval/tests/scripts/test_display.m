% What a statement without a semicolon prints.
format compact
shows('x = 5', 'x =\n     5\n');
shows('x = [0.5 0; NaN 2]', 'x =\n    0.5000         0\n       NaN    2.0000\n');
shows('x = [1500.5 2]', 'x =\n   1.0e+03 *\n    1.5005    0.0020\n');
shows('x = 1e-5', 'x =\n   1.0000e-05\n');
shows('x = 1 - 2i', 'x =\n   1.0000 - 2.0000i\n');
shows('x = int8([1 100])', 'x =\n  1×2 int8 row vector\n     1   100\n');
shows('true', 'ans =\n  logical\n   1\n');
shows('x = []', 'x =\n     []\n');
shows('x = ''ab''', 'x =\n    ''ab''\n');
shows('x = ones(1, 1, 2)', 'x(:,:,1) =\n     1\nx(:,:,2) =\n     1\n');
shows('x = {1, ''a''}', 'x =\n  1×2 cell array\n    {[1]}    {''a''}\n');
shows('x = struct(''a'', [1 2], ''bb'', eye(2))', 'x =\n  struct with fields:\n     a: [1 2]\n    bb: [2×2 double]\n');
shows('@sin', 'ans =\n  function_handle with value:\n    @sin\n');
format long
shows('disp(pi)', '   3.141592653589793\n');
format
shows('x = 5', '\nx =\n\n     5\n\n');

function shows(code, expected)
same(evalc(code), sprintf(expected));
end
