parsed_options(1:3);
parsed_options(1:3, 5, 'Scale', 2);
parsed_options(1:3, 7, 'Scale', 3);
parsed_options(1:3, 1, 'Class', 'int8', 'Scale', 100);
