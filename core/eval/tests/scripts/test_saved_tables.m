% A table gives the same numbers however it was saved, or the message names the cause.
numbers = [0.5 1200.25 -3; 1.5 1300.5 4.75];
forms = {
    '0.5,1200.25,-3\r\n1.5,1300.5,4.75'
    '0.5;1200.25;-3\n;;\n1.5;1300.5;4.75\n;;\n'
    '0.5\t1200.25\t-3\n\n1.5\t1300.5\t4.75\n'
    '0,5;1200,25;-3\n1,5;1300,5;4,75\n'
    '0,5\t1.200,25\t\x2212\x33\n1,5\t1.300,5\t4,75\n'
    '0.5,"1,200.25",-3\n1.5,"1,300.5",4.75\n'
    '%% a comment\n 0.5  1200.25, -3\n 1.5  1300.5, 4.75\n'};
for k = 1:numel(forms)
    store(forms{k});
    same({readmatrix('t.csv'), csvread('t.csv'), dlmread('t.csv'), load('t.csv'), importdata('t.csv')}, repmat({numbers}, 1, 5));
end
for k = 1:numel(forms) - 1
    store(['Run of 2 May\n\n' forms{k}]);
    same(readmatrix('t.csv'), numbers);
    fails(@() csvread('t.csv'), 'in line 1');
end
store('Year;2024\ntime;speed;load\n0,5;1200,25;-3\n1,5;1300,5;4,75\n');
same(readmatrix('t.csv'), numbers);

store('1;2,500\n3;4,250\n');
fails(@() readmatrix('t.csv'), '`2,500`, in line 1, may mark decimals or thousands');
same(readmatrix('t.csv', 'DecimalSeparator', ','), [1 2.5; 3 4.25]);
same(readmatrix('t.csv', 'ThousandsSeparator', ','), [1 2500; 3 4250]);

store('1,2\n#DIV/0!,4\n');
said = evalc('found = readmatrix(''t.csv'');');
same({found, lastwarn}, {[1 2; NaN 4], 't.csv: `#DIV/0!` in line 2 is read as NaN'});

function store(text)
file = fopen('t.csv', 'w');
fprintf(file, text);
fclose(file);
end
