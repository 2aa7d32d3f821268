words = char('quick', 'brown', 'fox', 'the', 'jumps', 'over');
[best, dist, freq] = word_search('Teh quikc, Brwn focks jumped ovr!', words);
for k = 1:numel(best), fprintf('%s %d\n', deblank(words(best(k), :)), dist(k)); end
disp(mat2str(freq));
