# Reads prose in batches of chapters, and puts each batch through the passes named as arguments.
use strict;

my %passes = (
    count => sub {
        my %count;
        $count{ lc $1 }++ while $_[0] =~ /([A-Za-z]+)/g;
        my @ranked = sort { $count{$b} <=> $count{$a} or $a cmp $b } keys %count;
        return scalar(@ranked) . " words, led by @ranked[0 .. 2]";
    },
    rewrite => sub {
        my $text    = shift;
        my $changes = $text =~ s/\b([^aeiou\W]+)(\w+)/\L$2$1ay/gi;
        $changes += $text =~ s/(\w+)([,;]) (\w+)/$3$2 $1/g;
        $text =~ s/(.{1,72})(?:\s+|$)/$1\n/g;
        return "$changes changes, checksum " . unpack('%32C*', $text);
    },
    anagrams => sub {
        my %classes;
        $classes{ join '', sort split // }{$_} = 1 for split /\W+/, lc shift;
        return grep({ keys %$_ > 1 } values %classes) . ' classes';
    },
    repeats => sub {
        my $rhymes = () = $_[0] =~ /\b\w*(\w{3})\b(?:\W+\w+){0,4}?\W+\w*\1\b/g;
        return "$rhymes rhymes";
    },
    bigrams => sub {
        my @words = split ' ', shift;
        my %next;
        push @{ $next{ $words[ $_ - 1 ] } }, $words[$_] for 1 .. $#words;
        my ($word, $letters) = ($words[0], 0);
        for my $step (1 .. @words) {
            my $choices = $next{$word} || \@words;
            $word = $choices->[ $step % @$choices ];
            $letters += length $word;
        }
        return "$letters letters babbled";
    },
);

my @chapters = split /^(?=Chapter \d)/m, do { local $/; <STDIN> };
shift @chapters;
for (my $batch = 1; @chapters; $batch++) {
    my $text = join '', splice @chapters, 0, 1 + $batch * 3 % 7;
    print "batch $batch, $_: ", $passes{$_}->($text), "\n" for @ARGV;
}
