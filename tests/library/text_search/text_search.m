function r = text_search(v, three, t, padded)
% Comparing, searching and changing text.
r.upper = upper(t);
r.lower = lower(t);
r.strcmp = [strcmp(t, t), strcmp(t, upper(t)), strcmpi(t, upper(t)), strcmpi(t, 'the')];
r.strncmp = [strncmp(t, 'The dog', 4), strncmp(t, 'The dog', 5), strncmpi(t, 'THE', three), strncmp(t, 'The', 4)];
r.t = [t(1:3), newline, blanks(three)];
r.isspace = isspace(padded);
r.isletter = isletter(t);
r.isstrprop = [isstrprop(t, 'digit'); isstrprop(t, 'upper'); isstrprop(t, 'punct'); isstrprop(t, 'alphanum')];
r.strtrim = strtrim(padded);
r.strtrim_2 = strtrim(padded(1:2));  % Worked: ''
r.deblank = deblank(padded);
r.strip = strip(padded, 'left');  % Worked: 'word  '
r.strip_2 = strip(t, 'T');  % Octave: t(2:end - 1)
r.pad = pad(t(1:3), 6);  % Worked: 'The   '
r.pad_2 = pad(t(1:3), 6, 'left');  % Worked: '   The'
r.reverse = reverse(t);  % Octave: fliplr(t)
r.strlength = strlength(t);  % Octave: numel(t)
r.strcat = strcat(padded, t, '!');
r.strjoin = strjoin({t, padded}, ', ');
r.strfind = strfind(t, 'at');
r.strfind_2 = strfind(t, 'dog');  % Worked: []
r.strfind_3 = strfind(v, [1 5]);  % Worked: 4
r.strrep = strrep(t, 'at', 'oat');
r.strrep_2 = strrep(repmat(t(6), 1, 3), 'aa', 'b');
r.replace = replace(repmat(t(6), 1, 3), 'aa', 'b');  % Worked: 'ba'
r.erase = erase(t, 'at');  % Octave: strrep(t, 'at', '')
r.count = count(t, 'at');  % Worked: 3
r.contains = [contains(t, 'sat'), contains(t, 'dog'), contains(t, {'dog', 'THE'}, 'IgnoreCase', true)];
% Worked: logical([1 0 1])
r.startsWith = [startsWith(t, 'The'), startsWith(t, 'the'), endsWith(t, 'SAT'), endsWith(t, 'cat')];
r.extractBefore = extractBefore(t, ',');  % Worked: 'The Cat sat'
r.extractAfter = extractAfter(t, 'cats ');  % Worked: 'SAT'
[r.strtok, r.strtok_b] = strtok(padded);
[r.strtok_2, r.strtok_2_b] = strtok(t, ',');
end
