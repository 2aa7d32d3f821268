function [best, dist, freq] = word_search(text, words) %#codegen
% For each word of a text, the nearest dictionary entry by edit distance.
text = lower(text);
letter = isletter(text);
starts = find(diff([false, letter]) == 1);
stops = find(diff([letter, false]) == -1);
best = zeros(size(starts)); dist = inf(size(starts));
for w = 1:numel(starts)
    token = text(starts(w):stops(w));
    for e = 1:size(words, 1)
        d = levenshtein(token, strtrim(words(e, :)));
        if d < dist(w)
            dist(w) = d; best(w) = e;
        end
    end
end
freq = accumarray(double(text(letter))' - 'a' + 1, 1, [26 1])';
end

function d = levenshtein(a, b)
prev = 0:length(b);
for i = 1:length(a)
    cur = [i, zeros(1, length(b))];
    for j = 1:length(b)
        cur(j+1) = min([prev(j+1) + 1, cur(j) + 1, prev(j) + (a(i) ~= b(j))]);
    end
    prev = cur;
end
d = prev(end);
end
