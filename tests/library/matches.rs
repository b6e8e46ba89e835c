//! Match statistics: published figures, simulated matches, and the pairing of games.

use fastrand::Rng;
use fivescan::{
    Scan,
    stats::{Decision, Match, MatchSettings, Model, Sample, Sprt},
};

#[track_caller]
fn assert_within_one_percent(found: f64, published: f64) {
    assert!((found / published - 1.0).abs() < 0.01, "{found} is not {published}");
}

/// The figures are those of fastchess's tests.
#[test]
fn the_figures_are_those_of_chess_tools() {
    for (sample, model, low, high, llr) in [
        (Sample::Games { wins: 21404, losses: 21184, draws: 40708 }, Model::Logistic, 0.5, 2.5, -1.57),
        (Sample::Pairs([223, 9863, 21279, 10037, 246]), Model::Logistic, 0.5, 2.5, -3.07),
        (Sample::Pairs([871, 26175, 55983, 26678, 821]), Model::Logistic, 0.0, 2.0, -4.98),
        (Sample::Pairs([365, 16618, 36229, 16974, 390]), Model::Normalized, 0.0, 2.0, 2.25),
    ] {
        assert_within_one_percent(Sprt::new(low, high, model).unwrap().test(sample).llr, llr);
    }
    for (sample, elo, margin, los) in [
        (Sample::Games { wins: 136, losses: 96, draws: 111 }, 40.70, 30.43, 0.9960),
        (Sample::Pairs([332, 433, 498, 333, 334]), -8.64, 10.33, 0.0505),
    ] {
        let [low, high] = sample.elo_interval().map(Option::unwrap);
        assert_within_one_percent(sample.elo().unwrap(), elo);
        assert_within_one_percent((high - low) / 2.0, margin);
        assert_within_one_percent(sample.los(), los);
    }
}

#[test]
fn a_few_wins_end_no_test_and_many_do() {
    for model in Model::ALL.iter().copied() {
        let verdict = |sample| Sprt::new(0.0, 5.0, model).unwrap().test(sample).verdict;
        assert_eq!(verdict(Sample::Pairs([0; 5])), Decision::Continue);
        assert_eq!(verdict(Sample::Pairs([0, 0, 0, 0, 5])), Decision::Continue);
        assert_eq!(verdict(Sample::Pairs([0, 0, 0, 0, 500])), Decision::H1);
        assert_eq!(verdict(Sample::Games { wins: 0, losses: 1000, draws: 0 }), Decision::H0);
    }
}

/// The half points of a pair for a player who leads by `elo`, from an opening that favours one side.
fn play_pair(random: &mut Rng, elo: f64) -> usize {
    const DRAWS: f64 = 0.3;
    let score = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
    let bias = 0.25 * random.f64();
    let mut half_points = |score: f64| match random.f64() {
        chance if chance < DRAWS => 1,
        chance if chance < score + DRAWS / 2.0 => 2,
        _ => 0,
    };
    half_points(score + bias) + half_points(score - bias)
}

#[test]
fn the_test_errs_about_as_often_as_it_is_told_to() {
    const TESTS: usize = 1000;
    let sprt = Sprt::new(0.0, 40.0, Model::Logistic).unwrap().error_rates(0.05, 0.1).unwrap();
    let mut random = Rng::with_seed(1);
    for (elo, wrong, rate) in [(sprt.elo0, Decision::H1, sprt.alpha), (sprt.elo1, Decision::H0, sprt.beta)] {
        let mut run_test = || {
            let mut pairs = [0; 5];
            loop {
                pairs[play_pair(&mut random, elo)] += 1;
                match sprt.test(Sample::Pairs(pairs)).verdict {
                    Decision::Continue => {}
                    verdict => return verdict,
                }
            }
        };
        let share = (0..TESTS).filter(|_| run_test() == wrong).count() as f64 / TESTS as f64;
        println!("at {elo} Elo, {share} of the tests erred");
        assert!((0.6 * rate..1.3 * rate).contains(&share), "{share} for {rate}");
    }
}

#[test]
fn intervals_cover_the_true_lead_95_times_in_100() {
    const LEAD: f64 = 30.0;
    let mut random = Rng::with_seed(2);
    let covers = |_: &usize| {
        let mut pairs = [0; 5];
        (0..200).for_each(|_| pairs[play_pair(&mut random, LEAD)] += 1);
        let [low, high] = Sample::Pairs(pairs).elo_interval().map(Option::unwrap);
        (low..high).contains(&LEAD)
    };
    let covered = (0..4000).filter(covers).count();
    println!("{covered} of 4000 intervals cover the lead");
    assert!((3760..3840).contains(&covered), "{covered}");
}

fn match_of(games: &str, settings: &MatchSettings) -> fivescan::Result<Match> {
    let csv = format!("black,white,result,moves\n{games}");
    Scan::from_bytes("match.csv", csv.as_bytes()).head_to_head(settings)
}

#[test]
fn games_pair_up_by_players_and_opening_in_input_order() {
    let pairs = "a,b,1-0,h8 h9 h10 a1\na,b,0-1,h8 i9 j10\na,b,1/2-1/2,h8 h9 h10\n\
                 b,a,1-0,h8 i9 j10\nb,a,0-1,h8 h9 h10 a2\nb,a,0-1,h8 h9 h10\n";
    let of_a = match_of(pairs, &MatchSettings::default()).unwrap();
    assert_eq!(
        (&*of_a.player, of_a.pentanomial, of_a.unpaired, of_a.by_pairs),
        ("a", [1, 0, 0, 1, 1], 0, true)
    );
    let of_b = match_of(pairs, &MatchSettings::default().player("B")).unwrap();
    assert_eq!((of_b.pentanomial, of_b.as_black.wins, of_b.as_white.draws), ([1, 1, 0, 0, 1], 1, 1));

    let with_a_stray = match_of(&format!("{pairs}a,b,1-0,a1\n"), &MatchSettings::default()).unwrap();
    assert_eq!((with_a_stray.unpaired, with_a_stray.by_pairs), (1, false));
    assert_eq!(with_a_stray.elo, Sample::Games { wins: 4, losses: 2, draws: 1 }.elo());
}

#[test]
fn a_match_needs_its_sides_to_be_clear() {
    let games = "Embryo,Yixin,1-0,h8\nRapfi,Embryo,1-0,h8\n";
    let complaint = |settings| match_of(games, &settings).unwrap_err().to_string();
    assert!(complaint(MatchSettings::default()).contains("3 players"));
    assert!(complaint(MatchSettings::default().player("Embrio")).contains("did you mean"));
    let against_all = match_of(games, &MatchSettings::default().player("embryo")).unwrap();
    assert_eq!((against_all.games, against_all.opponents.len()), (2, 2));
}
