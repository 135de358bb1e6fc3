import { at, range, sum } from '../../game/lists.js';
import { oneOf, type Random, weightedIndex } from '../../game/random.js';
import type { MoveId } from '../../game/rules/ruleset.js';
import type { Opponent, Setup } from '../opponent.js';
import { Beliefs } from './beliefs.js';
import { type Geometry, geometryOf, isCycleOfThree, payoffOf, peaks } from './geometry.js';
import { HumanModel, type HumanPrior } from './human-model.js';
import fittedPrior from './human-prior.json' with { type: 'json' };
import { Mixer } from './mixer.js';
import { Picker } from './picker.js';
import { Recall } from './recall.js';
import { Retreat } from './retreat.js';
import { Selector } from './selector.js';

const MIXERS = [
  { rate: 0.002, retention: 1 },
  { rate: 0.01, retention: 0.9995 },
  { rate: 0.04, retention: 0.99 },
];
const PICKER_DECAYS = [1, 0.98, 0.9];
/** Until the rounds say otherwise, the other player is taken for a person. */
const HUMAN_HEAD_START = 5;
/** The first throw's shares, from the best move against people to the worst. A fixed one would be a free win. */
const OPENING_SHARES = [0.52, 0.36, 0.12];

/** The opponent that learns you. `docs/master.md` explains how its parts fit. */
export class Master implements Opponent {
  private readonly geometry: Geometry;
  private readonly random: Random;
  private readonly beliefs: Beliefs;
  private readonly human: HumanModel | undefined;
  private readonly selector: Selector;
  private readonly recall: Recall;
  private readonly retreat = new Retreat();
  private support: number[];
  private chosen: number | undefined;
  private isFresh = true;

  constructor({ rules, random }: Setup, prior: HumanPrior = fittedPrior) {
    const geometry = geometryOf(rules);
    const beliefs = new Beliefs(geometry);
    this.geometry = geometry;
    this.random = random;
    this.beliefs = beliefs;
    this.human = isCycleOfThree(geometry) ? new HumanModel(geometry, beliefs, prior) : undefined;
    const experts = [
      ...(this.human ? [this.human] : []),
      ...MIXERS.map((tuning) => new Mixer(geometry, beliefs, tuning)),
      ...PICKER_DECAYS.map((decay) => new Picker(geometry, beliefs, decay)),
    ];
    this.selector = new Selector(geometry, experts, this.human ? HUMAN_HEAD_START : 0);
    this.recall = new Recall(geometry.size);
    this.support = this.selector.poll();
  }

  choose(): MoveId {
    this.chosen = this.decide();
    return at(this.geometry.ids, this.chosen);
  }

  observe(own: MoveId, other: MoveId): void {
    const mine = this.geometry.ids.indexOf(own);
    const theirs = this.geometry.ids.indexOf(other);
    this.retreat.record(payoffOf(this.geometry, this.chosen ?? mine, theirs));
    this.recall.observe(theirs, payoffOf(this.geometry, theirs, mine));
    this.selector.learn(theirs);
    this.beliefs.observe(mine, theirs);
    this.support = this.selector.poll();
    this.chosen = undefined;
    this.isFresh = false;
  }

  /** Marks where one match ends and the next begins, so that a line which won can be recognised. */
  endMatch(): void {
    this.recall.endMatch();
  }

  private decide(): number {
    if (this.isFresh && this.human) return this.opening(this.human.mixer.forecast);
    if (this.isFresh || this.retreat.isOn) return weightedIndex(this.geometry.equilibrium, this.random);
    return this.geometry.replies[0]?.[this.recall.expected() ?? -1] ?? oneOf(peaks(this.support), this.random);
  }

  private opening(forecast: Float64Array): number {
    const value = (move: number): number =>
      sum([...forecast].map((chance, theirs) => chance * payoffOf(this.geometry, move, theirs)));
    const bestFirst = range(0, this.geometry.size).sort((a, b) => value(b) - value(a));
    return at(bestFirst, weightedIndex(OPENING_SHARES, this.random));
  }
}
